/** Only a case with video needs these. */
import { onDemand } from "@/components/on-demand";

export const VideoRows = onDemand(async () => (await import("./VideoRows")).VideoRows);
export const VideoPanel = onDemand(async () => (await import("./VideoPanel")).VideoPanel);
export const ToolBoxes = onDemand(async () => (await import("./ToolBoxes")).ToolBoxes);
export const ToolsPanel = onDemand(async () => (await import("./ToolsPanel")).ToolsPanel);
