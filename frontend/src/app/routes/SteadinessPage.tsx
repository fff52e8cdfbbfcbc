export function SteadinessPage() {
  return null;
}
