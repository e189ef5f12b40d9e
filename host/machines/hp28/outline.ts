import type { Outline } from "../../chassis/model.ts";

export default { language: "rpl", aspect: 138 / 40, keypadRows: [6, 7] } satisfies Outline;
