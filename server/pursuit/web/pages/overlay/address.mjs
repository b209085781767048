/** @import {Figure} from "../../foundry/shared/types.mjs" */
import { pictureUrl } from "../../foundry/shared/portrait.mjs";

/** The service's root, which may be under a path prefix. */
export const ROOT = new URL("..", location.href);

/**
 * @param {Figure} figure
 * @returns {string | undefined} The URL of their picture, if they have one that makes a URL.
 */
export function portrait({ image }) {
  return pictureUrl(image, ROOT);
}
