import type { Rolldown } from "vite";

export type Chunk = Rolldown.OutputChunk;

/** The chunks of one bundle, and which imports which. */
export class ChunkGraph {
  readonly root: Chunk;

  constructor(private readonly chunks: readonly Chunk[]) {
    this.root = chunks.find(({ isEntry }) => isEntry)!;
  }

  /** Those that lie behind an `import()`. */
  get lateChunks(): Chunk[] {
    return this.chunks.filter((chunk) => this.lateImporters(chunk).length > 0);
  }

  idOf(file: string): number {
    return this.chunks.findIndex(({ fileName }) => fileName === file);
  }

  chunkOf(file: string): Chunk {
    return this.chunks[this.idOf(file)];
  }

  withImports(first: Chunk): Chunk[] {
    const found = new Set([first]);
    // Node's own modules are imported too, and are no chunks.
    for (const { imports } of found)
      for (const file of imports) if (this.idOf(file) >= 0) found.add(this.chunkOf(file));
    return [...found];
  }

  isImportedByRoot(late: Chunk): boolean {
    return this.lateImporters(late).some((importer) => this.withImports(this.root).includes(importer));
  }

  /** What a late chunk needs, less what every one of its importers has already. */
  lacking(late: Chunk): Chunk[] {
    const present = this.lateImporters(late).map((importer) =>
      [this.root, importer].flatMap((chunk) => this.withImports(chunk)),
    );
    return this.withImports(late).filter((chunk) => !present.every((list) => list.includes(chunk)));
  }

  private lateImporters({ fileName }: Chunk): Chunk[] {
    return this.chunks.filter(({ dynamicImports }) => dynamicImports.includes(fileName));
  }
}
