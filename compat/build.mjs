// Bundles each script in pages/ into dist/, with an HTML page around it.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import { build } from "esbuild";

const scripts = readdirSync("pages").filter((file) => /\.jsx?$/.test(file));

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: scripts.map((file) => `pages/${file}`),
  outdir: "dist",
  bundle: true,
  minify: true,
  jsx: "automatic",
  loader: { ".ttf": "file" },
  // This build of Vue compiles templates in the page.
  alias: { vue: "vue/dist/vue.esm-bundler.js" },
  define: { __VUE_OPTIONS_API__: "true", __VUE_PROD_DEVTOOLS__: "false", __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "false" },
});

for (const { name } of scripts.filter((file) => !file.endsWith(".worker.js")).map((file) => parse(file))) {
  const styles = existsSync(`dist/${name}.css`) ? `<link rel="stylesheet" href="${name}.css">` : "";
  const markup = existsSync(`pages/${name}.html`) ? readFileSync(`pages/${name}.html`, "utf8") : "";
  writeFileSync(`dist/${name}.html`, `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>${name}</title>
<link rel="icon" href="data:,">
<style>body { max-width: 900px; margin: 24px auto; font-family: sans-serif; }</style>
${styles}
<h1>${name}</h1>
<div id="root">${markup}</div>
<p>Result: <output aria-label="Result"></output></p>
<script src="${name}.js"></script>
</html>
`);
}
