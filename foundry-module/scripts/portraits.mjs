// The overlay may have no way to reach Foundry, so the service is sent a small copy of each picture.

const SIDE = 160;
const PATIENCE_MS = 1_000;

/**
 * @param {string | null | undefined} source
 * @returns {Promise<string | undefined>} A PNG in base64, or nothing for a video or a picture that may not be read.
 */
export async function portraitOf(source) {
  if (!source) return;
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: source });
  try {
    await Promise.race([image.decode(), new Promise((_, reject) => setTimeout(reject, PATIENCE_MS))]);
    const paper = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
    // Cropped from the top, where the face is.
    const scale = SIDE / Math.min(image.width, image.height);
    const [width, height] = [image.width * scale, image.height * scale];
    paper.getContext("2d")?.drawImage(image, (SIDE - width) / 2, 0, width, height);
    return paper.toDataURL("image/png").split(",")[1];
  } catch {
    return undefined;
  }
}
