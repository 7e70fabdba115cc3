-- Keeps the counters "pending_for.<what>" equal to the pending effects that wait for anything but a worker. The subject is
-- the channel's id. The triggers' conditions spare all other effects the cost.
create or replace function signalbox.count_held_effects() returns trigger
language plpgsql volatile as $$
begin
    insert into signalbox.counter_deltas
    select signalbox.now(), delta, 'pending_for.' || waits_for, channel_id::text
    from (values (-1, old.channel_id, old.status, old.waits_for), (1, new.channel_id, new.status, new.waits_for))
         sides(delta, channel_id, status, waits_for)
    where status = 'pending' and waits_for <> 'worker';
    return null;
end
$$;

create or replace trigger count_inserted after insert on signalbox.open_effects for each row
    when (new.waits_for <> 'worker') execute function signalbox.count_held_effects();
create or replace trigger count_deleted after delete on signalbox.open_effects for each row
    when (old.waits_for <> 'worker') execute function signalbox.count_held_effects();
create or replace trigger count_updated after update of waits_for, status on signalbox.open_effects for each row
    when ((old.waits_for, old.status) <> (new.waits_for, new.status)) execute function signalbox.count_held_effects();
