import { WARM_COUNT } from "../../../assembly/forth/work-area.ts";
import { arrivalMapOf, type Cost, type Dialect } from "../../../roms/languages/forth/dialect.ts";
import type { Span, Translator } from "../../../roms/languages/forth/engine.ts";
import { wantPart } from "../../chassis/parts.ts";
import type { Patience } from "./translator.ts";

/** Stands in for a translator until a program is hot, since most never are, and its code is a part of its own. */
export class AwaitedTranslator implements Translator {
  private readonly arrivals: Uint16Array;
  private reports = 0;
  private briefReports = 0;
  private costs: readonly Cost[] = [];
  private avoided: readonly Span[] = [];
  private arrived: Translator | undefined;

  constructor(
    dialect: Dialect,
    { buffer }: WebAssembly.Memory,
    private readonly patience: Patience,
    private readonly make: () => Translator,
  ) {
    new Int32Array(buffer, dialect.workArea)[WARM_COUNT / 4] = patience.arrivals;
    this.arrivals = new Uint16Array(buffer, arrivalMapOf(dialect), dialect.addressSpace);
  }

  get priceOfRevalidating(): number {
    return this.arrived?.priceOfRevalidating ?? 0;
  }

  warm(address: number, isBrief: boolean): void {
    const { patience } = this;
    this.arrivals[address] = 0;
    if (isBrief && ++this.briefReports % patience.briefReports !== 0) return;
    if (!this.arrived && ++this.reports > patience.firstReports && wantPart("forth-translator")) {
      this.arrived = this.make();
      this.arrived.setCosts(this.costs);
      this.arrived.avoid(this.avoided);
    }
    this.arrived?.warm(address, isBrief);
  }

  release(address: number, length: number, byProgram: boolean): void {
    this.arrived?.release(address, length, byProgram);
  }

  revalidate(): void {
    this.arrived?.revalidate();
  }

  reconsider(): void {
    this.arrived?.reconsider();
  }

  avoid(spans: readonly Span[]): void {
    this.avoided = spans;
    this.arrived?.avoid(spans);
  }

  setCosts(costs: readonly Cost[]): void {
    this.costs = costs;
    this.arrived?.setCosts(costs);
  }
}
