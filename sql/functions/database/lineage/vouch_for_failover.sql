-- A worker has found all its commits on a new server. That is enough once every worker that was running has. Where the
-- old server waited for its standby, the others stand in for one that stays silent, as it may have died with that server.
create or replace function signalbox.vouch_for_failover(p_worker text) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    -- Before any of them has reported to this server.
    update signalbox.lineage
    set held_since = v_now, awaited_workers = array(
        select id from signalbox.workers where stopped_at is null and seen_at > beat_at - interval '30 seconds')
    where awaited_workers is null;
    update signalbox.lineage set awaited_workers = array_remove(awaited_workers, p_worker), is_vouched_for = true
    where p_worker = any (awaited_workers);
    perform signalbox.take_as_own(), signalbox.audit(p_worker, 'confirm failover', current_database(), 'the running workers found all their commits')
    from signalbox.lineage
    where is_vouched_for and (awaited_workers = '{}' or was_synchronous and held_since < v_now - interval '30 seconds');
end
$$;
