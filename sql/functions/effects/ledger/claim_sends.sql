-- Claims up to p_limit effects of a channel that came due between p_from and p_now, of which p_large may be large, and
-- marks them as sending. Returns them in order, when the last was due, and how many are large.
create or replace function signalbox.claim_sends(
    p_worker text, p_channel_id integer, p_from timestamptz, p_now timestamptz, p_limit integer, p_large integer,
    out ids bigint[], out last_due_at timestamptz, out large integer)
language plpgsql volatile as $$
declare
    v_policy  record;
    v_rows    tid[];
    v_special bigint[];
begin
    select version_id, lease, idempotent_for, delivers_into_database into v_policy from signalbox.channel_policies where id = p_channel_id;
    loop
        select array_agg(ctid), coalesce(array_agg(effect_id), '{}'), max(due_at), coalesce(max(large_so_far), 0),
               array_agg(effect_id) filter (where is_call or is_digest or is_alert)
        into v_rows, ids, last_due_at, large, v_special
        from (select *, count(*) filter (where is_large) over (order by due_at, effect_id rows unbounded preceding) as large_so_far
              from (select ctid, effect_id, due_at, is_large, is_call, is_digest, is_alert from signalbox.open_effects
                    where channel_id = p_channel_id and waits_for = 'worker' and owner is null and due_at between p_from and p_now
                      and (unclear_since < p_now - v_policy.idempotent_for or expires_at <= p_now) is not true
                    order by due_at, effect_id limit p_limit for no key update skip locked) due) counted
        where large_so_far <= p_large;
        exit when v_special is null or not signalbox.vet_sends(v_special);
    end loop;

    update signalbox.open_effects
    set owner = p_worker, lease_until = p_now + v_policy.lease, token = greatest(token + 1, (select nextval('signalbox.fencing_tokens'))),
        sending_at = case when not v_policy.delivers_into_database then p_now end,
        attempts = attempts + (not v_policy.delivers_into_database)::integer, version_id = v_policy.version_id,
        body_version_id = coalesce(case when unclear_since is not null then body_version_id end, v_policy.version_id)
    where ctid = any (v_rows);
end
$$;
