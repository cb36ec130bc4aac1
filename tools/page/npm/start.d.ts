/** tools/page writes start.js from script/start.js. */
export function startEngine(module: WebAssembly.Module, ended: () => void): Promise<Engine>;
