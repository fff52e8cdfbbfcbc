/** Signs that the person is still there. Only these put off the idle time-out, so polling never does. */
export const activity = new EventTarget();

/** For what goes on without a key or the pointer, such as playback or an upload. Cheap enough for every frame. */
export function noteActivity(): void {
  activity.dispatchEvent(new Event("activity"));
}
