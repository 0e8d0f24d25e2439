/** @param {string} text The element would fetch anything else, and an address that anyone can write must not make it. */
export const isLessonId = (text) => /^[\w-]+$/.test(text);
