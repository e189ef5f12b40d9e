import { Cost } from "../../../assembly/machines/trs80-basic/costs.ts";
import type { Code } from "../../languages/basic/code.ts";
import { COST, FUNCTION_COST } from "../costs.ts";
import { Type } from "../numbers/types.ts";
import { toNatural } from "../run/conversions.ts";
import { constant, EITHER, type Evaluate, evaluator, type Operand, typed } from "../run/operands.ts";
import type { Runtime } from "../run/runtime.ts";
import type { Run, Step } from "../run/steps.ts";
import { Mention } from "../store/variables.ts";
import { type Action, expressionsIn } from "../syntax/actions.ts";
import { type Call, type Expression, type Operation, partsOf, type Variable } from "../syntax/expressions.ts";
import { FUNCTIONS, literal } from "./functions.ts";
import { compileOperation } from "./operators.ts";
import { addressOf, Locator, type Place, read } from "./places.ts";
import { stackUnderCall } from "./stack-use.ts";

/** A usual action is code for the engine, and a rare one is a host word. */
export type ActionTable<Verbs extends string> = Record<Verbs, (compiler: ActionCompiler) => Code | Run>;

const mayCallUsr = (part: Expression): boolean =>
  part.kind === "call" && (part.name === "USR" || part.name === "FN");

/** A variable or an element, as somewhere for a host word to store. */
export interface Target {
  /** Its `type` is known once `find` has run. */
  mention: Mention;
  find: () => number;
}

/**
 * Compiles the parts of one action, and adds up what they cost every time. `operand` and `place` give code that is
 * part of the step's own. `value` and `target` give closures for a host word, each with a thread to itself.
 */
export class ActionCompiler {
  cost = 0;
  protected slotCount = 0;
  private readonly slots = new Map<Expression, number>();
  private readonly leftTypes = new Map<Operation, Type>();
  private knownToCallUsr: boolean | undefined;
  /** These belong to the thread that is being compiled. */
  protected locator: Locator;
  private journals: boolean | undefined;
  /** The part that was last journaled; and in a step that is code, the one that ends its journal. */
  private latestPart: Expression | undefined;
  private finalPart: Expression | undefined;

  constructor(
    readonly runtime: Runtime,
    readonly action: Action,
    readonly step: Step,
    readonly statementEnd: number,
  ) {
    this.locator = new Locator(runtime);
  }

  operands(): Operand[] {
    return this.action.values.map((value) => (this.count(value), this.part(value)));
  }

  place(variable = this.action.target!): Place {
    this.countSubscripts(variable);
    return this.locate(new Mention(this.runtime, this.named(variable)), true);
  }

  values(): Evaluate[] {
    return this.action.values.map((value) => this.value(value));
  }

  value(expression: Expression): Evaluate {
    this.count(expression);
    return this.callsUsr ? this.journaled(expression) : this.apart(false, () => this.bare(expression));
  }

  target(variable = this.action.target!): Target {
    const mention = new Mention(this.runtime, this.named(variable));
    if (!variable.subscripts) return { mention, find: () => mention.find(true) };
    this.countSubscripts(variable);
    const find = this.apart(this.callsUsr, () => typed(Type.Integer, this.locate(mention, true).address));
    return { mention, find: find as () => number };
  }

  /** Sees to it that the action's journal goes when it is done. */
  finish(compiled: Code | Run): Code | Run {
    const { runtime } = this;
    if (typeof compiled !== "function") this.finalPart = this.latestPart;
    if (typeof compiled !== "function" || !this.callsUsr) return compiled;
    return () => {
      const next = compiled();
      runtime.progress.journal = [];
      return next;
    };
  }

  protected get isJournaled(): boolean {
    return this.journals ?? this.callsUsr;
  }

  protected get callsUsr(): boolean {
    return (this.knownToCallUsr ??= expressionsIn(this.action).some((part) => this.reachesUsr(part)));
  }

  protected reachesUsr(part: Expression): boolean {
    return part.kind === "call" && part.name === "USR";
  }

  /** The variable that a name stands for. */
  protected named(variable: Variable): Variable {
    return variable;
  }

  protected costOf({ name }: Call): number {
    return FUNCTION_COST[name] ?? 0;
  }

  protected call(call: Call, operands: Operand[], slot: number): Operand {
    const { action } = this;
    const { name, at } = call;
    const stackInUse =
      name === "MEM" || name === "FRE" ? stackUnderCall(action, call, this.leftTypes) : undefined;
    return FUNCTIONS[name as keyof typeof FUNCTIONS](this.runtime, operands, {
      verb: action.verb,
      at,
      slot,
      stackInUse,
    });
  }

  /** Gives each part of an expression its slot in the journal, and adds its fixed cost. */
  private count(expression: Expression): void {
    this.slots.set(expression, this.slotCount++);
    if (expression.kind === "constant") this.cost += expression.cost;
    else if (expression.kind === "literal")
      this.cost += Cost.Literal + expression.length * Cost.LiteralCharacter;
    else if (expression.kind === "variable") this.countSubscripts(expression);
    else if (expression.kind === "operation") {
      const { left, right, relations } = expression;
      if (relations & (relations - 1)) this.cost += COST.secondRelation;
      this.count(left);
      this.count(right);
    } else {
      this.cost += this.costOf(expression);
      if (expression.name === "VARPTR") this.countSubscripts(expression.values[0] as Variable);
      else for (const value of expression.values) this.count(value);
    }
  }

  private countSubscripts({ subscripts = [] }: Variable): void {
    for (const subscript of subscripts) this.count(subscript);
  }

  protected part(expression: Expression): Operand {
    return this.isJournaled && expression.kind !== "constant"
      ? this.journaled(expression)
      : this.bare(expression);
  }

  protected bare(expression: Expression): Operand {
    const { runtime } = this;
    const locate = (variable: Variable): Place =>
      this.locate(new Mention(runtime, this.named(variable)), false);
    switch (expression.kind) {
      case "constant": {
        const { value, type } = expression;
        return { ...constant(value, type), evaluate: () => ((runtime.type = type), value) };
      }
      case "literal":
        return literal(expression);
      case "variable":
        return read(locate(expression));
      case "operation": {
        const left = this.part(expression.left);
        if (typeof left !== "function")
          this.leftTypes.set(expression, left.type === EITHER ? Type.Integer : left.type);
        return compileOperation(runtime, expression, left, this.part(expression.right));
      }
      case "call": {
        if (expression.name === "VARPTR") return addressOf(locate(expression.values[0] as Variable));
        const operands = expression.values.map((value) => this.part(value));
        return this.call(expression, operands, this.slots.get(expression)!);
      }
    }
  }

  private locate(mention: Mention, creates: boolean): Place {
    const subscripts = mention.variable.subscripts?.map((each) => toNatural(this.runtime, this.part(each)));
    return subscripts ? this.locator.element(mention, subscripts) : this.locator.variable(mention, creates);
  }

  /** Compiles into a thread of its own, when it is first needed. */
  protected apart(isJournaled: boolean, compile: () => Operand): Evaluate {
    return evaluator(this.runtime, () => {
      this.locator = new Locator(this.runtime);
      this.journals = isJournaled;
      return compile();
    });
  }

  /** Evaluates a part only once, however often its action is begun: see `Progress.journal`. */
  private journaled(expression: Expression): Evaluate {
    const { runtime } = this;
    const slot = this.slots.get(expression)!;
    const callsUsr = partsOf(expression).some(mayCallUsr);
    const evaluate = this.apart(callsUsr, () => this.bare(expression));
    this.locator.mayHaveMoved ||= callsUsr;
    this.latestPart = expression;
    return () => {
      const { journal } = runtime.progress;
      const entry = (journal[slot] ??= { value: evaluate(), type: runtime.type });
      runtime.type = entry.type;
      if (entry.endedAt !== undefined) runtime.clock.moveTo(entry.endedAt);
      if (expression === this.finalPart) runtime.progress.journal = [];
      return entry.value;
    };
  }
}
