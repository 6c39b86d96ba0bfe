# An ecology field study in R.
persona: [a statistics agent for an ecology field station, a research assistant on a long-term wildlife study]
component: [rainfall, pollen, salinity, canopy, nesting, plankton, sediment, beetle, lichen, estuary, snowmelt, moth, seedling, nitrate, burrow, tide, wetland, grazing, algae, songbird, peat, trout, hedgerow, orchid]
work: [census, transect, regression, series, atlas, assay, tally, simulation, appendix, calibration, gradient, inventory, trial, figure, smoother, index]
thing: [raw file, plot list, sensor archive, codebook, master sheet]
act: [recode, discard, impute, publish, merge]
unit: [samples, sightings, plots, readings, specimens]
setting: [burn in, grid cells, draw count, detection floor, window days]
options:
  - Stan, JAGS, INLA, NIMBLE
  - QGIS, ArcGIS, GRASS, SAGA
  - Quarto, Sweave, Typst, Bookdown
  - NetCDF, Zarr, GeoTIFF, GeoPackage
folder: [R/models, R/cleaning, scripts/field, scripts/lab, paper/code, R/maps]
path: ["{folder}/{snake}{|_fit|_prep|_run}.R"]
failure-path: ["{tests/testthat|pipeline/steps|checks/data}/{snake}.R"]
check-command: ["Rscript pipeline.R --only {snake}", "make {snake}.rds"]
status-command: ["Rscript status.R {snake}", "labq list {slug}"]
noun: [site, depth, biomass, year, species, cover, temp, effort, count, elevation]
snippet: ["filter({noun} > {nn})", "mutate({noun} = log({noun}))", "group_by({noun})", "source('{snake}.R')"]
setting-line: ["{snake}_{key} <- {value}", "{SNAKE}_{KEY} = {value}"]
file-line:
  - "\n{snake} <- readRDS('{snake}.rds') %>%\n  filter(!is.na({noun})) %>%\n  group_by({noun}) %>%\n  summarise({noun} = {mean|median|sum}({noun}))"
  - "fit <- {glm|gam|lmer}({noun} ~ {noun} + {noun}, data = {snake})"
  - "ggplot({snake}, aes({noun}, {noun})) + geom_{point|line|boxplot}()"
  - "{snake}_{burn_in|grid_cells|draw_count|detection_floor|window_days} <- {number}"
  - "# {units changed that season|two observers that year|logger was replaced}, {ticket}"
log-line:
  - "{dispatched|completed|skipped} target {snake}_{noun} [{few}.{nn} seconds]"
  - "Chain {few}: Iteration {n} [{nn}%] ({Warmup|Sampling})"
  - "{snake}: residual standard error 0.{n} on {n} degrees of freedom"
  - "Warning: removed {few} rows with missing {noun} ({snake})"
  - "reusing artefact {commit} for {slug}"
failure-line:
  - "Error ({location}): object '{noun}' not found"
  - "Failure ({location}): {noun} has {n} rows, not {n}"
  - "{location}: model did not converge for {noun}"
  - "halted at {location}: non-numeric argument in {noun}"
check-passed: ["ended pipeline: {n} built, 0 errored"]
check-failed: ["ended pipeline: {n} built, {failed} errored"]
status-line:
  - "[ok] {slug} {number} {unit}, updated {date}"
  - "[ok] {slug} release {version}"
  - "[up] {slug} workspace {name}"
  - "[--] {slug} queued behind {few} jobs"
query-command: ["Rscript -e 'head({snake}, {nn})'"]
query-line: ["{n}  {date}  {north|ridge|marsh|shore}  {nn}.{few}  {n}  {TRUE|FALSE}"]
survey-command: ["Rscript -e 'summary({snake})'"]
survey-line: ["{noun}  {0|1|-0}.{n}  0.0{nn}  {few}.{nn}  {*|**|.}"]
