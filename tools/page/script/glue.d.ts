/** Go's wasm_exec.js, which sets Go on the object that it is given. */
declare function installGo(scope: object): void;
