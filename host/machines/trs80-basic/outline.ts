import type { Outline } from "../../chassis/model.ts";

export default { language: "basic" } satisfies Outline;
