import "poolscope";

export { default } from "vitepress/theme";
