import { noteActivity } from "../activity";
import { ApiError, csrfToken } from "./client";
import { beginTry, KEY_HEADER } from "./retry-keys";

/** Posts a form with a large file, and reports the share that is sent, which `fetch` cannot. */
export function postForm(path: string, fields: Record<string, string | File>, onProgress: (share: number) => void) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return new Promise<void>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    request.setRequestHeader("X-CSRFToken", csrfToken());
    const thisTry = beginTry(path, form);
    request.setRequestHeader(KEY_HEADER, thisTry.key);
    request.responseType = "json";
    request.upload.addEventListener("progress", noteActivity);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      thisTry.end(request.status);
      if (request.status >= 200 && request.status < 300) resolve();
      else reject(new ApiError(request.status, request.response));
    };
    onProgress(0);
    request.send(form);
  });
}
