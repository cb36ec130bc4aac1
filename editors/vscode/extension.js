// Starts `rulec lsp` for .rule files, and again whenever the setting rulec.path changes.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

async function start() {
  const command = vscode.workspace.getConfiguration("rulec").get("path", "rulec");
  client = new LanguageClient(
    "rulec",
    "rulec",
    { command, args: ["lsp"] },
    {
      documentSelector: [
        { language: "rule", scheme: "file" },
        { language: "rule", scheme: "untitled" },
      ],
    },
  );
  try {
    await client.start();
  } catch {
    void explainMissing(command);
  }
}

/** @param {string} command the program that would not start */
async function explainMissing(command) {
  const message = `Cannot start "${command}". Install rulec, or say where it is in the setting rulec.path.`;
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "rulec.path");
  }
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("rulec.path")) {
        await deactivate();
        await start();
      }
    }),
  );
  await start();
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

module.exports = { activate, deactivate };
