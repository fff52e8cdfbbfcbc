const UNREADABLE = "This browser cannot show that file. Save one frame of it as JPEG or PNG, and choose that.";

async function firstFrame(url: string): Promise<HTMLVideoElement> {
  const video = Object.assign(document.createElement("video"), { muted: true, preload: "auto", src: url });
  await new Promise((resolve, reject) => {
    // A recorder's very first frame is often black.
    video.onloadeddata = () => (video.currentTime = Math.min(1, video.duration / 2));
    video.onseeked = resolve;
    video.onerror = reject;
  });
  return video;
}

/** A picture, or an early frame of a video, as a JPEG of the same size. The video itself stays on this computer. */
export async function stillOf(file: File): Promise<File> {
  const url = URL.createObjectURL(file);
  try {
    const picture = await createImageBitmap(file.type.startsWith("image/") ? file : await firstFrame(url));
    const canvas = new OffscreenCanvas(picture.width, picture.height);
    canvas.getContext("2d")!.drawImage(picture, 0, 0);
    return new File([await canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 })], "picture.jpg");
  } catch {
    throw new Error(UNREADABLE);
  } finally {
    URL.revokeObjectURL(url);
  }
}
