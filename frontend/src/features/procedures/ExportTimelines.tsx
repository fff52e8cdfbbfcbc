import { ExportMenu } from "@/components/ExportMenu";

export function ExportTimelines({ procedure }: { procedure: string }) {
  return (
    <ExportMenu path={`/api/v1/procedures/${procedure}/export/`} about="Every approved timeline, in one zip">
      Export timelines
    </ExportMenu>
  );
}
