import { initSync, Refusal } from "../../../generated/golfer";
import { serve } from "../serve";
import { api } from "./api";

serve(api, { initSync, Refusal });
