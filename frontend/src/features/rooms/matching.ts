/** Runs of letters and of digits, so that "Cam01" is "cam 1" and is no part of "cam10". */
function wordsOf(text: string): string {
  const words = text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
  return ` ${words.map((word) => word.replace(/^0+(?=\d)/, "").replace(/^camera$/, "cam")).join(" ")} `;
}

/** The camera that a file's name names, if it leaves no doubt. A wrong guess would put people in the wrong place. */
export function cameraOfFile<Camera extends { name: string }>(filename: string, cameras: Camera[]): Camera | null {
  if (cameras.length === 1) return cameras[0]!;
  const stem = wordsOf(filename.replace(/\.[^.]*$/, ""));
  const named = cameras.filter(({ name }) => stem.includes(wordsOf(name)));
  // "north east.mp4" also names the camera "North", but only as a part of "North east".
  const [camera, another] = named.filter(
    (one) => !named.some((other) => other !== one && wordsOf(other.name).includes(wordsOf(one.name))),
  );
  return camera && !another ? camera : null;
}
