import * as Area from "../../../assembly/forth/work-area.ts";
import { arrivalMapOf, type Dialect, type Token } from "../../../roms/languages/forth/dialect.ts";
import type { FunctionBuilder, Label } from "../splicer/function-builder.ts";
import { ModuleBuilder } from "../splicer/module-builder.ts";
import { I32, Op } from "../splicer/opcodes.ts";
import { type Context, Splicer } from "../splicer/splicer.ts";
import type { StencilModule } from "../splicer/stencil-module.ts";
import { CellWriter } from "./cell-writer.ts";
import { commonContext, realDataStack } from "./memory-context.ts";

/**
 * Splices a dialect's stencils into its inner interpreter, at build time. The module exports `run`, and `decode`
 * for the translator, which tells the imports `decoder.readsCode` and `decoder.readsValue` what it reads.
 */
export function spliceInterpreter(stencils: StencilModule, dialect: Dialect): Uint8Array {
  if (dialect.tokens.length > Area.MOST_TOKENS) throw new Error("The dialect has too many tokens");
  const module = new ModuleBuilder(stencils);
  const readsCode = module.import("decoder", "readsCode", { params: [I32, I32], results: [] });
  const readsValue = module.import("decoder", "readsValue", { params: [I32], results: [] });
  spliceRun(module, dialect);
  spliceDecode(module, dialect, readsCode, readsValue);
  for (const name of dialect.routines ?? []) Splicer.copyFunction(module, stencils.find(name), name);
  return module.encode({ withData: true });
}

function threadContext(out: FunctionBuilder, dialect: Dialect, splicer: Splicer): Context {
  const cells = new CellWriter(out, dialect);
  const wrap = (): FunctionBuilder => out.i32(dialect.addressSpace - 1).op(Op.and);
  return {
    cellBytes: () => out.i32(dialect.cellBytes),
    addressMask: () => out.i32(dialect.addressSpace - 1),
    workArea: () => out.i32(dialect.workArea),
    arrivalMap: () => out.i32(arrivalMapOf(dialect)),
    tokenOf: () => splicer.inline("tokenOf"),
    stacksAreSound: () => splicer.inline("stacksAreSound"),
    codeByte: () => wrap().memory(Op.load8U),
    codeCell: () => (wrap(), cells.loadUnsigned()),
    valueCell: () => (wrap(), cells.loadSigned()),
  };
}

/** Branches to the code for the token in a local. Each case must branch away; any other token falls out. */
function switchOnToken(
  out: FunctionBuilder,
  dialect: Dialect,
  token: number,
  writeCase: (token: Token) => void,
): void {
  const firstAlike = dialect.tokens.map(
    (each) =>
      each && dialect.tokens.find((other) => other?.stencil === each.stencil && other.form === each.form),
  );
  const distinct = [...new Set(firstAlike)].filter((each) => each !== undefined);
  out.block((otherwise) => {
    const labels = new Map(distinct.toReversed().map((each) => [each, out.open(Op.block)]));
    out.get(token).brTable(
      firstAlike.map((each) => (each ? labels.get(each)! : otherwise)),
      otherwise,
    );
    for (const each of distinct) {
      out.end();
      writeCase(each);
    }
  });
}

function spliceRun(module: ModuleBuilder, dialect: Dialect): void {
  const out = module.addFunction({ params: [], results: [I32] }, "run");
  const context: Record<string, () => unknown> = {};
  const splicer = new Splicer(module, out, context);
  const cells = new CellWriter(out, dialect);
  const [ip, sp, rp, budget, word, wordIsPending, operand, target] =
    "ip sp rp budget word wordIsPending operandValue target"
      .split(" ")
      .map((name) => splicer.register(name).local);
  const [token, value] = [out.local(), out.local()];
  const atStart = [ip, sp, rp].map((register) => ({ register, copy: out.local() }));
  let performed: Label;

  const charge = (costOffset = 0): FunctionBuilder => {
    out.get(budget).get(token).i32(3).op(Op.shl);
    return out
      .memory(Op.load, dialect.workArea + Area.COSTS + costOffset)
      .op(Op.sub)
      .set(budget);
  };
  const undo = (ending: number): void => {
    for (const { register, copy } of atStart) out.get(copy).set(register);
    out.i32(ending).br(performed);
  };
  const pushReturn = (): void => {
    out.set(value);
    cells.sum(rp, -dialect.cellBytes).tee(rp).get(value);
    cells.store();
  };
  const popReturn = (): FunctionBuilder => {
    out.get(rp);
    cells.loadSigned();
    return cells.increase(rp, dialect.cellBytes);
  };

  Object.assign(context, threadContext(out, dialect, splicer), commonContext(out, dialect, budget), {
    ...realDataStack(out, dialect, sp),
    pushReturn,
    popReturn,
    returnCell: () => (out.i32(dialect.cellBytes).op(Op.mul).get(rp).op(Op.add), cells.loadSigned()),
    returnPointer: () => out.get(rp),
    operand: () => out.get(operand),
    // A backward branch has ARRIVED, which is 1, at the top of a loop.
    branch: () => charge(4).get(target).get(ip).op(Op.ltU).get(target).set(ip).br(performed),
    enter: () => (out.get(ip), pushReturn(), charge().get(target).set(ip).i32(Area.ARRIVED).br(performed)),
    exit: () => {
      popReturn()
        .i32(dialect.addressSpace - 1)
        .op(Op.and)
        .set(ip);
      charge().i32(Area.WENT_ON).br(performed);
    },
    execute: () => (out.set(word).i32(1).set(wordIsPending), charge().i32(Area.WENT_ON).br(performed)),
    bail: () => undo(Area.FOR_HOST),
    seldom: () => {
      out
        .get(ip)
        .i32(Area.SELDOM_MARK_COUNT - 1)
        .op(Op.and);
      out.i32(1).memory(Op.store8, dialect.workArea + Area.SELDOM_MARKS);
    },
    releaseCode: () => {
      for (const field of [Area.RELEASED_LENGTH, Area.RELEASED_ADDRESS]) {
        out.set(value);
        cells.storeField(field, () => out.get(value));
      }
      undo(Area.RELEASING);
    },
    runTranslation: () => out.callFromTable({ params: [], results: [] }),
    perform: () => {
      out.set(token);
      for (const { register, copy } of atStart) out.get(register).set(copy);
      performed = out.open(Op.block, I32);
      switchOnToken(out, dialect, token, ({ form, stencil }) => {
        if (form) splicer.inline(form);
        splicer.inline(stencil);
        charge().i32(Area.WENT_ON).br(performed);
      });
      out.i32(Area.FOR_HOST).end();
    },
  } satisfies Context);
  splicer.inline("run");
}

function spliceDecode(module: ModuleBuilder, dialect: Dialect, readsCode: number, readsValue: number): void {
  const out = module.addFunction({ params: [I32, I32], results: [I32] }, "decode");
  const context: Record<string, () => unknown> = {};
  const splicer = new Splicer(module, out, context);
  const thread = threadContext(out, dialect, splicer);
  const [token, address] = [out.local(), out.local()];
  const wrapped = (): FunctionBuilder =>
    out
      .i32(dialect.addressSpace - 1)
      .op(Op.and)
      .tee(address);

  Object.assign(context, thread, {
    codeByte: () => (wrapped().i32(1).call(readsCode).get(address), thread.codeByte()),
    codeCell: () => (wrapped().i32(dialect.cellBytes).call(readsCode).get(address), thread.codeCell()),
    valueCell: () => (wrapped().call(readsValue).get(address), thread.valueCell()),
    readOperands: () => {
      out.set(token).block((done) =>
        switchOnToken(out, dialect, token, ({ form }) => {
          if (form) splicer.inline(form);
          out.br(done);
        }),
      );
    },
  } satisfies Context);
  out.get(0).get(1);
  splicer.inline("decode");
}
