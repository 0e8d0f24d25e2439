export default {
  base: "/handbook/",
  head: [["link", { rel: "icon", href: "data:," }]],
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag === "pool-scope" } } },
  vite: { optimizeDeps: { exclude: ["poolscope"] } },
  locales: { root: { label: "English", lang: "en" }, zh: { label: "简体中文", lang: "zh-CN" } },
};
