import type { MediumKind } from "../../chassis/files/media-kinds.ts";
import { isAceSnapshot, readAceSnapshot } from "./ace-snapshot.ts";
import { isAceTape, readAceTape } from "./ace-tape.ts";

export default [
  {
    model: "jupiter-ace",
    title: "a Jupiter Ace tape",
    extensions: [".tap", ".tzx"],
    is: isAceTape,
    read: readAceTape,
  },
  {
    model: "jupiter-ace",
    title: "a Jupiter Ace snapshot",
    extensions: [".ace"],
    isOnlyRead: true,
    is: isAceSnapshot,
    read: readAceSnapshot,
  },
] satisfies MediumKind[];
