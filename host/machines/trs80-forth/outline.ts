import type { Outline } from "../../chassis/model.ts";

export default { language: "forth" } satisfies Outline;
