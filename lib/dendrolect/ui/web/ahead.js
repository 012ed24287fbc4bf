// Fetches what the screens will need while Python is still opening the work.
import "./cluster_list.js";
import "./figure.js";
import "./grid_tools.js";
import "./heatmap.js";
import "./my_work.js";

export default ({ data }) => void (data.vega && import(new URL(data.vega, location.href)));
