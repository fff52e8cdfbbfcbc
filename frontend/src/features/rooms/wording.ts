import type { CameraCalibration, Room } from "@/lib/api/schema";
import { formatCount } from "@/lib/format";

export const ZONE_KINDS = { sterile: "Sterile field", door: "Door", other: "Other" };

export function describeRoom({ width, length, cameras, zones }: Room): string {
  const lacking = cameras.filter(({ calibrated }) => !calibrated).length;
  const seen = formatCount(cameras.length, "camera") + (lacking > 0 ? `, ${lacking} not calibrated` : "");
  return [`${width} × ${length} m`, seen, formatCount(zones.length, "zone")].join(" · ");
}

export function formatError(centimetres: number): string {
  return `${centimetres.toFixed(centimetres < 10 ? 1 : 0)} cm`;
}

export function describeCalibration({ source, points, error_cm }: CameraCalibration): string {
  if (source === "imported") return "Imported calibration";
  return formatCount(points.length, "point") + (error_cm === null ? "" : `, off by ${formatError(error_cm)}`);
}
