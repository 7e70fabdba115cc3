-- For an operator: locks those of these waits that are open, with the others of their groups, and returns them.
-- The matcher passes over a locked wait.
create or replace function signalbox.hold_waits(p_ids bigint[]) returns bigint[]
language plpgsql volatile as $$
begin
    perform signalbox.require_read_committed();
    return array(select id from signalbox.event_subscriptions
                 where id = any (signalbox.with_siblings(p_ids)) and kind || '' = 'wait' and not cancels order by id for update);
end
$$;
