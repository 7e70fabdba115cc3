-- A worker's round, with the arguments of start_sends: each channel that has anything to tell, with each of its new sends.
-- The limit keeps the planner from expecting so many rows of a table without statistics that it compiles this.
select c.generation, t.channel_id, t.search_from, t.wait_ms, t.held, s.*
from (select generation from signalbox.catalog limit 1) c
left join signalbox.start_sends($1, $2, $3, $4, $5, $6, $7, $8) t on true
left join signalbox.send_contents(t.effect_ids) s on true
