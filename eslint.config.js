import js from "@eslint/js";
import typescript from "typescript-eslint";

const names = (list) => Object.fromEntries(list.split(" ").map((name) => [name, "readonly"]));

export default typescript.config(
    js.configs.recommended,
    {
        files: ["**/*.ts"],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: { "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }] },
    },
    { files: ["apps/web/engine/imports.js"], languageOptions: { globals: names("addToLibrary Module") } },
    // These run in Node, and hand functions to the browser.
    { files: ["bench/*.js", "tests/**/*.js"], rules: { "no-undef": "off" } },
);
