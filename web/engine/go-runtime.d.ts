/** Go's wasm_exec.js, wrapped at build time by scripts/build-engine.js. */
declare module "poolscope:go-runtime" {
  export function defineGo(sandbox: object): new () => {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  };
}
