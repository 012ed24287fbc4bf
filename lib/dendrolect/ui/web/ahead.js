// Fetches what the screens will need while Python is still opening the work.
import "./cluster_list.js";
import "./figure.js";
import "./grid_tools.js";
import "./heatmap.js";
import "./my_work.js";

/** @param {{ data: { vega: string | null } }} given */
export default function ({ data }) {
  if (data.vega) import(new URL(data.vega, location.href).href);
}
