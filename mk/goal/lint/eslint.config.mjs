import js from "@eslint/js";

export default [
  js.configs.recommended,
  { languageOptions: { globals: { WebAssembly: "readonly" } } },
  // tsc knows the browser's names, and finds those that are not defined.
  { files: ["*.html.js"], rules: { "no-undef": "off" } },
];
