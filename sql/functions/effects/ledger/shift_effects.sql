-- For move_effects: changes those that stay open. One that becomes pending starts over, with its whole retry schedule and
-- in its turn. It has its whole time until it expires too, but only on a person's word or after a mute.
create or replace function signalbox.shift_effects(p_changes signalbox.effect_change[]) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    update signalbox.open_effects o
    set status = c.status, cause = c.cause, reason = c.reason, actor = coalesce(c.actor, o.actor),
        token = o.token + 1, owner = null, lease_until = null,
        waits_for = case when c.is_member then 'digest' when c.status <> 'pending' then 'decision'
                         when not starts_over then o.waits_for
                         when o.order_key is not null or o.line is not null then 'turn' else 'worker' end,
        due_at = case when starts_over then v_now else coalesce(c.due_at, o.due_at) end,
        settled_at = case when c.status <> 'pending' then v_now end,
        sending_at = case when c.status <> 'pending' and c.cause <> 'restore' then o.sending_at end,
        attempts = o.attempts + (c.cause = 'attempt' and o.sending_at is null and not c.is_member)::integer,
        attempt_base = case when starts_over then o.attempts else o.attempt_base end,
        ever_unclear = o.ever_unclear or c.unclear_since is not null,
        unclear_since = case when not starts_over then least(o.unclear_since, c.unclear_since) end,
        expires_at = case when starts_over and (signalbox.is_persons_word(c.cause) or c.cause = 'unmute') and not c.is_member
                          then v_now + (select expires from signalbox.channel_policies where id = o.channel_id) else o.expires_at end
    from (select *, status = 'pending' and was <> 'pending' as starts_over from unnest(p_changes)) c
    where c.status in ('pending', 'ambiguous', 'failed') and o.effect_id = any (array[c.effect_id]);
end
$$;
