/** The CLI's build puts this in place of `performance`, whose first use loads a dozen modules of Node's. */
export const performance = { now: (): number => process.uptime() * 1000 };
