-- The effects that an event is a receipt for.
select f.effect_key, f.channel, f.status,
       exists (select from signalbox.effect_decisions where effect_id = f.id and source = r.event_id::text) as settled_it
from signalbox.receipted_effects(array[:id::uuid]) r
cross join lateral (select * from signalbox.effects where id = r.effect_id offset 0) f
limit 100
