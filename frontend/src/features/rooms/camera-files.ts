import type { RoomRecording } from "@/lib/api/schema";

/** A file on its way to one of a room's cameras. */
export interface CameraFile {
  file: File;
  camera: string | null;
  /** Seconds; empty for 0, or for straight after the camera's part before. */
  offset: number | string;
  /** Of the video that detections were made from. */
  fps: number | string;
}

export function isDetections({ name }: File): boolean {
  return /\.(json|txt|csv|tsv|zip)$/i.test(name);
}

/** What the server is told of each file. A camera's files follow those that it has, in the order of their names. */
export function arrivalsOf(files: CameraFile[], existing: Pick<RoomRecording, "camera" | "part">[], size: string[]) {
  const lastParts = new Map<string | null, number>();
  for (const { camera, part } of existing) lastParts.set(camera, Math.max(lastParts.get(camera) ?? 0, part));
  const [image_width = "", image_height = ""] = size;
  return files
    .toSorted((a, b) => a.file.name.localeCompare(b.file.name, "en", { numeric: true }))
    .map(({ file, camera, offset, fps }) => {
      const part = (lastParts.get(camera) ?? 0) + 1;
      lastParts.set(camera, part);
      const numbers = Object.entries({ offset, ...(isDetections(file) && { fps, image_width, image_height }) });
      const given = numbers.filter(([, value]) => value !== "").map(([name, value]) => [name, String(value)] as const);
      // The camera is always sent, since without it the file would be as open as an endoscope's video.
      return { file, part, fields: { camera: camera ?? "", ...Object.fromEntries(given) } };
    });
}

export type CameraArrival = ReturnType<typeof arrivalsOf>[number];
