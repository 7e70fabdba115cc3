-- Appends an operator action to the audit log. Returns the name that it was recorded under.
create or replace function signalbox.audit(p_by text, p_action text, p_subject text, p_note text, p_detail jsonb default null)
returns text
language sql volatile as $$
    insert into signalbox.audit_log (at, actor, database_user, action, subject, note, detail)
    values (signalbox.now(), coalesce(nullif(p_by, ''), session_user), session_user, p_action, p_subject,
            nullif(p_note, ''), p_detail)
    returning actor
$$;
