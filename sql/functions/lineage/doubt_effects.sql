-- Of these effects, those that are pending may have been sent in the time that a restore has lost. They become ambiguous,
-- with their digests, except in the inbox, which went back too, and on idempotent channels. Returns how many did.
create or replace function signalbox.doubt_effects(p_ids bigint[]) returns bigint
language plpgsql volatile as $$
declare
    v_now       timestamptz := signalbox.now();
    v_lost_from timestamptz := (select lost_from from signalbox.lineage);
    v_ids       bigint[] := p_ids || array(select digest_id from signalbox.effect_ledger where id = any (p_ids) and digest_id is not null);
    v_count     bigint;
begin
    update signalbox.effect_ledger f set ever_unclear = true, unclear_since = least(unclear_since, sending_at, v_lost_from)
    from signalbox.channel_policies c
    where f.id = any (v_ids) and f.status = 'pending' and f.digest_id is null and c.id = f.channel_id and c.idempotent;
    update signalbox.effect_ledger f
    set status = 'ambiguous', ever_unclear = true, unclear_since = least(unclear_since, sending_at, v_lost_from), sending_at = null,
        due_at = least(due_at, case when digest_id is null then v_now end), owner = null, lease_until = null, settled_at = v_now,
        token = token + 1, reason = 'the database went back in time, and it may have been sent in the time that was lost'
    from signalbox.channel_policies c
    where f.id = any (v_ids) and f.status = 'pending' and c.id = f.channel_id and c.kind <> 'in_app' and not c.idempotent;
    get diagnostics v_count = row_count;
    return v_count;
end
$$;
