-- The effects of a channel that are being sent. No index has them, so that a claim changes none. They are found at the
-- head of the queue, where claims are made: only a slow commit puts others before them, and those are claimed next.
create or replace function signalbox.claims_on(p_channel_id integer) returns setof signalbox.open_effects
language plpgsql stable as $$
declare
    v_last record;
begin
    select due_at, effect_id into v_last from signalbox.open_effects
    where channel_id = p_channel_id and waits_for = 'worker' and owner is null order by due_at, effect_id offset 100 limit 1;
    return query
    select * from signalbox.open_effects
    where channel_id = p_channel_id and waits_for = 'worker' and owner is not null
      and (due_at, effect_id) < (coalesce(v_last.due_at, 'infinity'), coalesce(v_last.effect_id, 0));
end
$$;
