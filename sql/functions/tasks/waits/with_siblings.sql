-- These waits, and the others of their groups.
create or replace function signalbox.with_siblings(p_ids bigint[]) returns bigint[]
language plpgsql stable as $$
begin
    return array(select unnest(p_ids) union select unnest(group_ids) from signalbox.event_subscriptions where id = any (p_ids));
end
$$;
