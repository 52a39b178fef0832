import { initSync, Refusal } from "../../../generated/machines";
import { serve } from "../serve";
import { api } from "./api";

serve(api, { initSync, Refusal });
