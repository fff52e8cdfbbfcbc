import { api, unwrap } from "@/lib/api/client";
import type { LabelImportRequest } from "@/lib/api/schema";

export function importLabels({ file, ...fields }: Omit<LabelImportRequest, "file"> & { file: File }) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, String(value));
  form.set("file", file);
  return unwrap(api.POST("/api/v1/timelines/import/", { body: { ...fields, file: "" }, bodySerializer: () => form }));
}
