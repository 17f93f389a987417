# JavaScript bundlers and development servers.
names: webpack rollup esbuild parcel next nuxt nuxi astro ng tsup swc babel storybook react-scripts tailwindcss
effects: runs-project
style: lenient
flags: --outDir|--outdir=write --outfile=write
when:
  - {first: deploy, effects: publishes}
  - {first: add|update|upgrade|new|init, effects: changes}
