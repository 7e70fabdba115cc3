-- The name of an audited action's author. The database vouches for the role, and for the rest only the client does, so a role
-- other than the schema's owner comes first: "alice (root@vm)".
create or replace function signalbox.who_acted(a signalbox.audit_log) returns text
language sql stable as $$
    select case when a.database_user in (a.actor, (select nspowner::regrole::text from pg_namespace where nspname = 'signalbox'))
                then a.actor else format('%s (%s)', a.database_user, a.actor) end
$$;
