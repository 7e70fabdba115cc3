-- The ids of the newest :limit events about something, and of all that came of them. They are JSON arrays.
with own as materialized (
    select array(select signalbox.events_about(:kind::text, :value::text, :limit::integer + 1)) as ids
)
select cardinality(ids) > :limit as is_cut, events::text, executions::text, effects::text
from own, lateral (
    select coalesce(jsonb_agg(distinct event_id) filter (where event_id is not null and is_own), '[]') as events,
           coalesce(jsonb_agg(distinct execution_id) filter (where execution_id is not null), '[]') as executions,
           coalesce(jsonb_agg(distinct effect_id) filter (where effect_id is not null), '[]') as effects
    from unnest(signalbox.descendants_of(signalbox.as_roots(ids[1 : :limit]), false))) found
