-- When the first of a channel's unowned pending effects is due, looking from p_from on. Null if it has none,
-- or only ones that wait for their turn or their digest.
create or replace function signalbox.next_effect_due(p_channel_id integer, p_from timestamptz) returns timestamptz
language plpgsql stable as $$
begin
    return (select due_at from signalbox.effect_ledger
            where channel_id = p_channel_id and status = 'pending' and owner is null and due_at >= p_from and due_at < 'infinity'
            order by due_at, id limit 1);
end
$$;
