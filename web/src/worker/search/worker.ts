import { initSync, Refusal } from "../../../generated/search";
import { serve } from "../serve";
import { api } from "./api";

serve(api, { initSync, Refusal });
