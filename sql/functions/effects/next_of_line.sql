-- Those among the first 100 pending effects of a line that wait for their turn, and have none before them but in other branches
-- of a parallel step or other rounds of a loop with at_once.
create or replace function signalbox.next_of_line(p_channel_id integer, p_line uuid) returns setof signalbox.open_effects
language sql stable as $$
    with first as materialized (
        select * from signalbox.open_effects where channel_id = p_channel_id and line = p_line and settled_at is null
        order by effect_id
        limit case when (select branch is null from signalbox.open_effects where channel_id = p_channel_id and line = p_line and settled_at is null
                         order by effect_id limit 1) then 1 else 100 end
    )
    select * from first o
    where waits_for = 'turn' and not exists (
        select from first earlier
        where earlier.effect_id < o.effect_id and not exists (select from jsonb_each(o.branch) where earlier.branch -> key <> value))
$$;
