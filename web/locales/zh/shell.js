/** @type {typeof import("../en/shell.js").default} */
export default {
  tag: "zh-CN",
  name: "中文",
  tagline: "看清 Java 线程池的内部运作",
  learn: "学习",
  play: "演练",
  size: "调参",
  embed: "嵌入",
  share: "分享",
  dismiss: "关闭提示",
  drop: "松开即可打开场景文件",
  openInPoolscope: "在 Poolscope 中打开",
  darkTheme: "深色主题",
  loading: "正在加载线程池…",
  loadFailed: "Poolscope 启动失败，请检查网络后重试。",
  retry: "重试",
};
