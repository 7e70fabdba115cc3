-- When the first of a channel's effects is due that a worker may claim, looking from p_from on. Null if it has none.
create or replace function signalbox.next_effect_due(p_channel_id integer, p_from timestamptz) returns timestamptz
language plpgsql stable as $$
begin
    return (select due_at from signalbox.open_effects
            where channel_id = p_channel_id and waits_for = 'worker' and owner is null and due_at >= p_from
            order by due_at, effect_id limit 1);
end
$$;
