export default {
  tag: "en",
  name: "English",
  tagline: "Java's ThreadPoolExecutor, from the inside",
  learn: "Learn",
  play: "Play",
  size: "Size",
  darkTheme: "Dark theme",
  loading: "Loading the pool…",
  loadFailed: "Poolscope could not start. Check your connection, then try again.",
  retry: "Try again",
};
