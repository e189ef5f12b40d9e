/** The inner interpreter. Every dialect's stencil module re-exports all of this. */
import {
  ARRIVED,
  BUDGET,
  DOUBTED,
  DOUBTFUL_ARRIVALS,
  EXECUTED,
  EXECUTED_BYTES,
  FIRST_ENTRY,
  IP,
  LAST_EXECUTED,
  NEVER_TRANSLATED,
  OPERAND,
  RP,
  SP,
  SPENT,
  STACKS_UNSOUND,
  TARGET,
  WARM,
  WARM_COUNT,
  WATCHED,
  WATCHED_COUNT,
  WATCHED_SPANS,
  WENT_ON,
  WORD,
  WORD_IS_PENDING,
} from "../work-area";
import {
  addressMask,
  arrivalMap,
  cellBytes,
  codeCell,
  perform,
  readOperands,
  runTranslation,
  stacksAreSound,
  tokenOf,
  workArea,
} from "./context";

export let ip = 0;
export let sp = 0;
export let rp = 0;
export let budget = 0;
export let word = 0;
export let wordIsPending = 0;
export let operandValue = 0;
export let target = 0;

/** Steps over operand bytes in the thread. */
export function skip(bytes: i32): void {
  ip = (ip + bytes) & addressMask();
}

export function setOperand(value: i32): void {
  operandValue = value;
}

/** Where `branch` or `enter` will go. */
export function setTarget(address: i32): void {
  target = address & addressMask();
}

/** Runs from the registers in the work area until the budget is spent or the engine is needed. */
export function run(): i32 {
  loadRegisters();
  const ending = runTokens();
  saveRegisters();
  return ending;
}

/**
 * For the translator: gives the token at an address, or that of a word (unless it is -1) executed from there.
 * What its form finds is left in the work area.
 */
export function decode(address: i32, executed: i32): i32 {
  ip = address;
  word = executed;
  if (executed === -1) fetch();
  const token = tokenOf(word);
  readOperands(token);
  store<i32>(workArea(), operandValue, OPERAND);
  store<i32>(workArea(), target, TARGET);
  store<i32>(workArea(), ip, IP);
  store<i32>(workArea(), word, WORD);
  return token;
}

function fetch(): void {
  word = codeCell(ip);
  skip(cellBytes());
}

function takePendingWord(): void {
  const place = (load<i32>(workArea(), LAST_EXECUTED) + 8) % EXECUTED_BYTES;
  store<i32>(workArea(), place, LAST_EXECUTED);
  store<i32>(workArea() + place, ip, EXECUTED);
  store<i32>(workArea() + place, word, EXECUTED + 4);
  wordIsPending = 0;
}

function runTokens(): i32 {
  while (budget > 0) {
    if (wordIsPending) takePendingWord();
    else fetch();
    let ending = perform(tokenOf(word));
    if (ending > ARRIVED) return ending;
    if (!stacksAreSound(sp, sp, rp, rp)) return STACKS_UNSOUND;
    if (ending === ARRIVED) ending = arrive();
    if (ending === STACKS_UNSOUND) return ending;
    if (load<i32>(workArea(), WATCHED_COUNT) && isWatched()) return WATCHED;
    if (ending !== WENT_ON) return ending;
  }
  return SPENT;
}

function isWatched(): bool {
  for (let span = load<i32>(workArea(), WATCHED_COUNT) - 1; span >= 0; span--) {
    const place = workArea() + 8 * span;
    if (<u32>(ip - load<i32>(place, WATCHED_SPANS)) < load<u32>(place, WATCHED_SPANS + 4)) return true;
  }
  return false;
}

/** At the start of a word or a loop: runs its translation, or counts towards one. */
function arrive(): i32 {
  const doubtful = load<i32>(workArea(), DOUBTFUL_ARRIVALS);
  if (doubtful > 0) {
    store<i32>(workArea(), max(doubtful - 1, 1), DOUBTFUL_ARRIVALS);
    return doubtful > 1 ? WENT_ON : DOUBTED;
  }
  const slot = arrivalMap() + 2 * ip;
  const entry: i32 = load<u16>(slot);
  if (entry < FIRST_ENTRY) {
    store<u16>(slot, entry + 1);
    return entry + 1 < load<i32>(workArea(), WARM_COUNT) ? WENT_ON : WARM;
  }
  if (entry === NEVER_TRANSLATED) return WENT_ON;
  saveRegisters();
  runTranslation(entry - FIRST_ENTRY);
  loadRegisters();
  return stacksAreSound(sp, sp, rp, rp) ? WENT_ON : STACKS_UNSOUND;
}

function loadRegisters(): void {
  ip = load<i32>(workArea(), IP);
  sp = load<i32>(workArea(), SP);
  rp = load<i32>(workArea(), RP);
  budget = load<i32>(workArea(), BUDGET);
  word = load<i32>(workArea(), WORD);
  wordIsPending = load<i32>(workArea(), WORD_IS_PENDING);
}

function saveRegisters(): void {
  store<i32>(workArea(), ip, IP);
  store<i32>(workArea(), sp, SP);
  store<i32>(workArea(), rp, RP);
  store<i32>(workArea(), budget, BUDGET);
  store<i32>(workArea(), word, WORD);
  store<i32>(workArea(), wordIsPending, WORD_IS_PENDING);
}
