-- The latest decisions on the given effects, oldest first.
select d.*
from unnest(:effects::bigint[]) wanted
cross join lateral (
    select effect_id, id, decided_at, decided_by, decision, note, evidence, source, detail
    from signalbox.effect_decisions where effect_id = wanted order by id desc limit :each::integer) d
order by d.id
