import js from "@eslint/js";

export default [
  js.configs.recommended,
  { languageOptions: { globals: { WebAssembly: "readonly" } } },
  // tsc knows the names of the browser and of Node, and finds those that are not defined.
  { files: ["*.html.js", "**/*.cjs"], rules: { "no-undef": "off" } },
];
