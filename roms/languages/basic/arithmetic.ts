/**
 * A BASIC's arithmetic for TypeScript, such as a parser's: the very functions that its stencils use, with a `view`
 * of its own memory. It is compiled when first needed, so that a page that forbids WebAssembly can still say so.
 */
export function arithmeticOf<Exports>(
  bytes: () => Uint8Array<ArrayBuffer>,
  fail: (error: number) => never,
  pages = 0,
): () => Exports & { view: DataView } {
  const instantiate = (): Exports & { view: DataView } => {
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes()), {
      env: { memory },
      host: { fail },
    });
    return { ...(exports as Exports), view: new DataView(memory.buffer) };
  };
  let arithmetic: ReturnType<typeof instantiate> | undefined;
  return () => (arithmetic ??= instantiate());
}
